"""A progress bar of plain text, which terminals and notebooks show alike."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tqdm import tqdm

if TYPE_CHECKING:
    from xcs_engine.runtime.run import Run

REFRESH_SECONDS = 0.2
_LAYOUT = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed} so far, {remaining} left"

Show = Callable[[int, int, str], None]
"""Takes how much is done, of how much, and a few words."""


@contextmanager
def progress_bar(visible: bool = True) -> Iterator[Show]:
    with tqdm(
        desc="Starting", total=1, bar_format=_LAYOUT, miniters=0, smoothing=0, disable=not visible
    ) as bar:

        def show(done: int, total: int, words: str) -> None:
            bar.total = total
            bar.set_description_str(words, refresh=False)
            bar.update(done - bar.n)

        yield show


def finish_with_bar(run: "Run") -> None:
    """The bar covers what was left to do, so that its forecast holds for a run that goes on."""
    start = run.problems_done
    with progress_bar() as show:
        while not run.finished:
            run.advance_for(REFRESH_SECONDS)
            end = run.problems_done if run.finished else run.spec.problems
            show(run.problems_done - start, end - start, f"{run.problems_done:,} problems")
