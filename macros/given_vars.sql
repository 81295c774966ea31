{# The vars as they were typed, for `content_market.settings.resolve`. #}
{% macro given_vars() %}
    {% set project_vars = adapter.config.vars.to_dict() %}
    {% set own_vars = dict(project_vars.get('content_market', {})) %}
    {% set other_vars = dict(project_vars) %}
    {% do other_vars.pop('content_market', none) %}

    {# A table of the host project is a model's name, or a relation such as `source()` gives. #}
    {% for name in ['posts_table', 'users_table', 'follows_table'] if var('posts_table', none) and var(name, none) %}
        {% do own_vars.update({name: (var(name) if '.' in var(name) else ref(var(name))) | string}) %}
    {% endfor %}

    {{ return(toyaml({
        'own_vars': own_vars,
        'other_vars': other_vars,
        'command_vars': adapter.config.cli_vars,
        'enabled_analyses': content_market.enabled_analyses(),
        'is_standalone': content_market.is_standalone(),
    })) }}
{% endmacro %}
