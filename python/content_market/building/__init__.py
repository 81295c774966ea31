"""What serves dbt: preparing a build, running its Python models, and publishing its results."""
