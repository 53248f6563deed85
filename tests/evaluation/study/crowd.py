"""Fifty judges at once, each a process. One is killed inside a transaction, and then resumes.

Run as `python -m tests.evaluation.study.crowd DATABASE STUDY`. It prints a JSON line for each
answer that the store confirmed. Every answer is sent twice at once, as from two tabs.
"""

import gc
import json
import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import sqlalchemy as sa

from evaluation.study import judges
from evaluation.study.store import open_store
from evaluation.study.studies import find_study
from tests.evaluation.study.made_up import attentive, new_judge

JUDGES = 50
KILLED_AT = 4


def take_part(location, name, number, barrier, doomed):
    store = open_store(location)
    study = find_study(store, name)
    if barrier:
        barrier.wait()
    judge = new_judge(study, prolific_id=f"judge{number}")

    def send(trial, tab):
        answer = replace(attentive(trial.screen), reason=f"{tab} in {os.getpid()}")
        if judges.record(judge, trial, answer):
            line = json.dumps([judge.pseudonym, trial.position, answer.reason])
            os.write(sys.stdout.fileno(), f"{line}\n".encode())

    with ThreadPoolExecutor(2) as tabs:
        while trial := judges.current_trial(judge):
            if doomed and trial.position == KILLED_AT:
                # The row is written and its lock is held, but the commit never comes.
                sa.event.listen(
                    store.engine, "commit", lambda _: os.kill(os.getpid(), signal.SIGKILL)
                )
                send(trial, "killed")
            list(tabs.map(send, [trial, trial], ["first tab", "second tab"]))


def main(location, name):
    # The driver is imported here, once, and not by each of the judges.
    open_store(location).engine.dispose()
    gc.freeze()
    context = multiprocessing.get_context("fork")
    barrier = context.Barrier(JUDGES)
    crowd = [
        context.Process(target=take_part, args=(location, name, number, barrier, number == 0))
        for number in range(JUDGES)
    ]
    for judge in crowd:
        judge.start()
    crowd[0].join()
    take_part(location, name, 0, None, False)
    for judge in crowd:
        judge.join()
    assert [judge.exitcode for judge in crowd] == [-signal.SIGKILL] + [0] * (JUDGES - 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
