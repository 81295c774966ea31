{# Hand the marts to `building/publish.py`, if every model and test of a whole build passed. #}
{% macro publish(results) %}
    {% if not (execute and content_market.is_standalone() and flags.WHICH == 'build') %}
        {{ return('') }}
    {% endif %}

    {% set passed = {} %}
    {% for result in results if result.status in ('success', 'pass', 'warn', 'no-op') %}
        {% do passed.update({result.node.unique_id: result}) %}
    {% endfor %}
    {% if passed | length < results | length or graph.nodes.values()
        | selectattr('config.enabled')
        | rejectattr('resource_type', 'eq', 'operation')
        | rejectattr('config.materialized', 'eq', 'ephemeral')
        | rejectattr('unique_id', 'in', passed) | list %}
        {{ log('Nothing was published: that takes a whole build that passes. Earlier results are untouched.', info=true) }}
        {{ return('') }}
    {% endif %}

    {% set build = {'marts': [], 'timings': {}, 'seeds': []} %}
    {% for result in results if result.node.resource_type == 'seed' %}
        {% do build.seeds.append(result.node.alias) %}
    {% endfor %}
    {% for result in results if result.node.resource_type == 'model' %}
        {% set node = result.node %}
        {% do build.timings.update({node.name: result.execution_time | round(2)}) %}
        {% if node.fqn[1] == 'marts' %}
            {% set columns = {} %}
            {% for name, column in node.columns.items() %}
                {% do columns.update({name: column.description}) %}
            {% endfor %}
            {% do build.marts.append({'name': node.alias, 'description': node.description, 'columns': columns}) %}
        {% endif %}
    {% endfor %}

    {# `unnest` of the call itself would call it once for each field. #}
    {% set outcome = run_query(
        'with published as materialized (select content_market_publish('
        ~ content_market.text_literal(tojson(build)) ~ ') as outcome) select unnest(outcome) from published'
    ).rows[0] %}
    {% if not outcome['is_published'] %}
        {# As the hook's own statement, the failure is reported like any other and sets the exit code. #}
        {{ return('select error(' ~ content_market.text_literal(outcome['message']) ~ ')') }}
    {% endif %}
    {{ print(outcome['message']) }}
    {{ return('') }}
{% endmacro %}
