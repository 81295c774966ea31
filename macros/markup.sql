{# A pattern of `common/markup.py`, to go between quotes. #}
{% macro markup_pattern(name) -%}
    {{ {
        'LINK': '(?i:https?://\\S*|\\b(?:www\\.|pic\\.twitter\\.com/|t\\.co/)\\S+)',
        'MENTION': '@\\w+(?:[.-]\\w+)*',
        'RETWEET_PREFIX': '^\\s*(?:RT @[\\w.@-]+:?\\s*)+',
        'ENTITY': '&#?\\w+;',
    }[name] }}
{%- endmacro %}


{# A text without its RT prefix and its links, and with single spaces. #}
{% macro cleaned_text(text) -%}
    trim(regexp_replace(
        regexp_replace(
            regexp_replace({{ text }}, '{{ markup_pattern('RETWEET_PREFIX') }}', ''), '{{ markup_pattern('LINK') }}', ' ', 'g'
        ),
        '[\s\p{Z}]{2,}|[^\P{Z} ]|[\t\n\f\r]', ' ', 'g'
    ))
{%- endmacro %}


{# A text with a character for each HTML entity, even one that was escaped twice. It is cut into entities and the
   stretches between them, and each entity is looked up in `code_points`, of `int_html_entities`. #}
{% macro decoded_text(text, code_points) -%}
    {%- set once = "replace(" ~ text ~ ", '&amp;', '&')" -%}
    case
        when not regexp_matches({{ once }}, '{{ markup_pattern('ENTITY') }}') then {{ once }}
        else array_to_string(list_transform(
            regexp_extract_all({{ once }}, '{{ markup_pattern('ENTITY') }}|&|[^&]+'),
            lambda piece: {{ decoded_entity('piece', code_points) }}
        ), '')
    end
{%- endmacro %}


{# The character that `&name;`, `&#39;` or `&#x27;` stands for. Any other piece of text stays as it is. #}
{% macro decoded_entity(piece, code_points) -%}
    coalesce(
        try(chr(case
            when not regexp_full_match({{ piece }}, '{{ markup_pattern('ENTITY') }}') then null
            when {{ piece }}[2] != '#' then {{ code_points }}[{{ piece }}[2:-2]]::integer
            when lower({{ piece }}[3]) = 'x' then try_cast('0x' || {{ piece }}[4:-2] as integer)
            else try_cast({{ piece }}[3:-2] as integer)
        end)),
        {{ piece }}
    )
{%- endmacro %}
