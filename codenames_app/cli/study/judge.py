"""The command that has a language model judge a study."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Option

from codenames.text import counted
from codenames_app.cli.output import Json, print_json, say
from codenames_app.cli.study.options import Database, Name, find

commands = typer.Typer()


@commands.command()
def judge(
    name: Name,
    model: Annotated[str, Option(help="The model's name at the endpoint.")],
    url: Annotated[str, Option(help="An OpenAI-compatible endpoint, ending in /v1.")],
    count: Annotated[int, Option(min=1, help="How many sheets. Each is one judge.")] = 1,
    timeout: Annotated[float, Option(help="Seconds to wait for a sheet's answers.")] = 300,
    max_tokens: Annotated[int | None, Option(min=1, help="Cut a longer reply short.")] = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Have a language model answer blind sheets. Its answers are kept apart from people's."""
    from codenames.chat import TRIES, Chat
    from evaluation.study.sheets import judge_with

    chat, study = Chat(model, url, timeout=timeout, max_tokens=max_tokens), find(database, name)
    replies: list[str] = []

    def ask(prompt: str) -> str:
        replies.append(chat.reply(prompt))
        return replies[-1]

    returned = []
    try:
        for _ in range(count):
            returned.append(one := judge_with(study, model, ask, TRIES))
            if not as_json:
                stored = counted(one.answers, "answer")
                say(f"Sheet {one.sheet}: stored {stored} as the model {model}'s.")
    finally:
        chat.count(rejected=len(replies) - len(returned))
    if as_json:
        print_json({"sheets": [asdict(one) for one in returned]})
