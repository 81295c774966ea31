content_market:
  target: local
  outputs:
    local:
      type: duckdb
      # The plugin moves it into the folder that the var `output` names.
      path: warehouse/.work/work.duckdb
      # Each model already uses every core, and Python models share one process.
      threads: 1
      settings:
        TimeZone: UTC
        memory_limit: "{{ var('memory_limit', '3GB') }}"
        enable_progress_bar: false
        autoinstall_known_extensions: false
      plugins:
        - module: content_market.building.dbt_plugin
