"""What `WARTA_*` variables and `.env` set. The outlet's own choices are in `preferences`."""

from os.path import expanduser, expandvars
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.contracts.base import Platform
from core.messages import WartaError, msg

LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


def _expanded(path: Path) -> Path:
    """No shell has read a value in `.env`, so ~ and $HOME are still as they were typed."""
    return Path(expandvars(expanduser(path)))  # noqa: PTH111  (Path's own raises on ~nobody)


class _Services(BaseSettings):
    """Where outside services are, and their limits. Only the environment sets these."""

    model_config = SettingsConfigDict(
        env_prefix="WARTA_",
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Notepad starts a file with a mark
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        hide_input_in_errors=True,
    )

    source_deadline_seconds: float = Field(20, gt=0)
    reddit_url: str = "https://www.reddit.com"
    reddit_oauth_url: str = "https://oauth.reddit.com"
    steam_store_url: str = "https://store.steampowered.com"
    anthropic_base_url: str | None = Field(None, validation_alias="ANTHROPIC_BASE_URL")
    claude_concurrency: int = Field(16, ge=1)
    local_concurrency: int = Field(1, ge=1)
    model_timeout_seconds: float = Field(180, gt=0)
    x_api_url: str = "https://api.x.com"
    x_authorize_url: str = "https://x.com/i/oauth2/authorize"
    platform_timeout_seconds: float = Field(30, gt=0)


class Connections(_Services):
    """Keys and addresses that an owner can also enter on the Settings page."""

    notice_urls: SecretStr | None = None
    reddit_client_id: str | None = None
    reddit_client_secret: SecretStr | None = None
    reddit_username: str | None = None
    anthropic_api_key: SecretStr | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    local_model_url: str | None = None
    local_model: str = "local"
    image_api_url: str | None = None
    image_api_key: SecretStr | None = None
    public_url: str | None = None
    x_client_id: str | None = None
    x_client_secret: SecretStr | None = None
    s3_endpoint_url: str | None = None
    s3_bucket: str | None = None
    s3_region: str = "auto"
    s3_access_key: SecretStr | None = None
    s3_secret_key: SecretStr | None = None
    s3_public_url: str | None = None


class Environment(_Services):
    """Where and how this process runs. It is fixed at the start."""

    home: Annotated[Path, AfterValidator(_expanded)] = Path("~/.warta")
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = None
    old_secret_key: SecretStr | None = None
    poll_minutes: float = Field(15, ge=0)
    chore_seconds: int = Field(30, ge=1, le=60)
    stage_concurrency: int = Field(16, ge=1)
    queue_limit: int = Field(50, ge=1)
    stall_minutes: float = Field(10, gt=0)
    desk_url: str = "http://127.0.0.1:8501"
    sign_in: Literal["invitation"] | None = None
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    owners: str = ""  # e-mail addresses, separated by commas
    metrics_token: SecretStr | None = None
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"  # a hub name, a folder, or "none"
    card_host: str = "127.0.0.1"
    card_port: int = Field(8502, ge=0, le=65535)
    x_access_token: SecretStr | None = None
    instagram_access_token: SecretStr | None = None
    instagram_user_id: str | None = None
    instagram_api_url: str = "https://graph.instagram.com"
    instagram_api_version: str = "v27.0"
    # Multiplies every wait in publishing, so that a stand-in can be tried in seconds.
    publishing_time_scale: float = Field(1, gt=0)
    log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"

    @property
    def has_sign_in(self) -> bool:
        return self.sign_in is not None or self.oidc_issuer is not None

    @property
    def named_owners(self) -> set[str]:
        return set(self.owners.lower().replace(",", " ").replace(";", " ").split())

    def account(self, platform: Platform) -> tuple[SecretStr | None, str | None]:
        """The token, and the account's id where the platform needs that too."""
        return getattr(self, f"{platform}_access_token"), getattr(self, f"{platform}_user_id", None)


SECRETS = {n for n, f in Connections.model_fields.items() if SecretStr in get_args(f.annotation)}


def read_environment() -> Environment:
    try:
        return Environment()
    except UnicodeDecodeError:
        file = str(Path(".env").resolve())
        raise WartaError(msg("{name} is not UTF-8 text. Save it as UTF-8.", name=file)) from None


def variable(name: str) -> str:
    """The environment variable that sets it."""
    return name.upper() if name.upper().startswith("ANTHROPIC_") else f"WARTA_{name.upper()}"
