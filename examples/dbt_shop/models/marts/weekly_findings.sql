-- The sentences for the category managers' weekly mail.
-- Grain: one row per finding.
select rank, finding_text, round(excess_value) as value_beyond_chance
from {{ ref('assoc_findings') }}
where rank <= 10
