"""Streamlit's server, started in this process."""

from corefcore.support.locations import APP_ROOT


def serve(port: int) -> None:
    from streamlit.web import cli

    # Headless, Streamlit asks nothing and writes nothing; the rest is in .streamlit/config.toml.
    flags = [f"--server.port={port}", "--server.headless=true", "--logger.level=warning"]
    flags.append("--logger.hideWelcomeMessage=true")
    cli.main(["run", str(APP_ROOT / "app.py"), *flags], "streamlit", standalone_mode=False)
