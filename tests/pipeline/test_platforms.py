"""A platform that is named must be whole."""

import pytest

from agents.shared.prompting import shipped_prompts
from core.contracts.base import AGENTS, CAPTION_OF, UPLOAD_STAGE, Platform, Stage
from core.platforms.rules import Rules
from core.platforms.table import RULES
from core.settings import Environment
from pipeline.platforms.table import EFFECTS


@pytest.mark.parametrize("table", [RULES, EFFECTS, CAPTION_OF, UPLOAD_STAGE])
def test_each_table_has_an_entry_of_its_own_for_each_platform(table):
    assert list(table) == list(Platform)
    assert len(set(table.values())) == len(Platform)


@pytest.mark.parametrize("platform", Platform)
def test_each_platform_has_all_its_rules_stages_prompt_and_settings(platform):
    rules, stage = RULES[platform], Stage(CAPTION_OF[platform])
    assert [name for name in Rules.__annotations__ if not hasattr(rules, name)] == []
    assert rules.agent == stage and rules.agent in AGENTS and rules.agent in shipped_prompts()
    assert platform.label in str(stage.label) and platform.label in str(
        UPLOAD_STAGE[platform].label
    )
    assert {f"{platform}_access_token", f"{platform}_api_url"} <= set(Environment.model_fields)
