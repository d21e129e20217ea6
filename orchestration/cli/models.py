"""Which model a command uses."""

from orchestration.environment import profile_name, versions_of


def resolve_model(name: str | None) -> str:
    """The folder, or "patterns", that `--model` stands for: by default the profile's model."""
    return name or versions_of(profile_name()).current_folder("gcp_model")
