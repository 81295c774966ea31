"""The Python interface, which `content_market` itself exports. See docs/python.md."""
