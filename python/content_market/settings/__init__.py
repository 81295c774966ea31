"""Every setting, with its default, its meaning and its checks."""

from content_market.settings.encoders import EncoderSettings
from content_market.settings.events import EventSettings
from content_market.settings.input import InputSettings
from content_market.settings.leads import LeadSettings
from content_market.settings.question import QuestionSettings
from content_market.settings.study import StudySettings
from content_market.settings.style import StyleSettings
from content_market.settings.themes import ThemeSettings
from content_market.settings.topics import TopicSettings


class Settings(
    StyleSettings,
    ThemeSettings,
    EventSettings,
    LeadSettings,
    TopicSettings,
    EncoderSettings,
    QuestionSettings,
    StudySettings,
    InputSettings,
):
    """The settings of one build."""
