"""Run the benchmarks: `python scripts/benchmark.py [NAME...]`. Exits with 1 on a missed target."""

import argparse
import pkgutil
from importlib import import_module

import benchmarks


def main() -> int:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(names)}")
    chosen = parser.parse_args().names or names
    if unknown := set(chosen) - set(names):
        parser.error(f"no benchmark named {', '.join(sorted(unknown))}")
    missed = 0
    for name in chosen:
        for figure in import_module(f"benchmarks.{name}").run():
            bounds = (("at least", figure.at_least), ("at most", figure.at_most))
            notes = [f"{word} {bound:g}" for word, bound in bounds if bound is not None]
            verdict, about = "ok" if figure.met else "MISSED", "; ".join([*notes, figure.detail])
            print(f"{verdict:6} {figure.name}: {figure.value:.3g} ({about})", flush=True)
            missed += not figure.met
    return int(missed > 0)


if __name__ == "__main__":
    raise SystemExit(main())
