{# The counting rules. A quote adds the user's own words, and a reply to oneself continues one's own post. #}
{% macro is_written(posts) -%}
    ({{ posts }}.kind in ('original', 'quote')
    or ({{ posts }}.kind = 'reply' and {{ posts }}.parent_user_id is not distinct from {{ posts }}.user_id))
{%- endmacro %}


{# Attention to oneself is not demand. An unknown author is somebody else. #}
{% macro is_demand(posts) -%}
    ({{ posts }}.is_attention and {{ posts }}.parent_user_id is distinct from {{ posts }}.user_id)
{%- endmacro %}


{# For rows that have the two flags above, and a row with `retweets_are_supply`. #}
{% macro is_supply(posts, rules) -%}
    ({{ posts }}.is_written or ({{ rules }}.retweets_are_supply and {{ posts }}.is_demand))
{%- endmacro %}


{# The `id` or `user_id` that a staged post gives for the parent of its kind. #}
{% macro of_parent(posts, field) -%}
    case {{ posts }}.kind
        {%- for kind in ['retweet', 'quote', 'reply'] %}
        when '{{ kind }}' then {{ posts }}.{{ kind }}_{{ field }}
        {%- endfor %}
    end
{%- endmacro %}
