"""Which model a command uses."""

from orchestration.environment import profile_name, versions_of


def resolve_model(name: str | None) -> str:
    """The folder, or "patterns", that `--model` stands for: by default the profile's model."""
    if name:
        return name
    versions = versions_of(profile_name())
    return versions.current_folder("gcp_model", "or use --model patterns, which needs no training")
