import json

from click.testing import CliRunner

from keymove.cli import main


def keymove(*arguments, text=None, env=None):
    """Run a command in this process. An exception that would be a traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, env=env, catch_exceptions=False)


def records(output):
    return [json.loads(line) for line in output.splitlines()]
