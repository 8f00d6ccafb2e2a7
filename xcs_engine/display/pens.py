"""How curves are told apart, in the browser, in notebooks and in print alike."""

from pydantic import BaseModel, ConfigDict, Field

# The light theme's tokens of these names. They stay apart under colour blindness.
SERIES_COLORS = {
    "series-1": "#1463c2",
    "series-2": "#d55e00",
    "series-3": "#009e73",
    "series-4": "#c2649a",
    "series-5": "#c99400",
    "series-6": "#3fa7dc",
    "series-7": "#5d45a8",
    "series-8": "#3c4653",
}

_DASHES = [(), (6, 3), (2, 2)]
_PRINT_DASHES = [(), (9, 3), (9, 3, 2, 3), (2, 2)]
_METRIC_DASHES = [(), (2, 2), (7, 3), (9, 3, 2, 3), (9, 3, 2, 3, 2, 3), (2, 6)]
MOST_METRICS = len(_METRIC_DASHES)


class Pen(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    token: str = Field(description="The colour's name among the page's, which follow its theme.")
    color: str = Field(description="That colour on white.")
    width: float = Field(description="In pixels.")
    opacity: float = 1
    dashes: tuple[int, ...] = Field(default=(), description="Pixels on and off in turn, if any.")
    print_dashes: tuple[int, ...] = Field(default=(), description="Where all may come out grey.")


class Pens(BaseModel):
    """For each part of a variant's curve."""

    mean: Pen
    band: Pen
    single: Pen


OPTIMUM = Pen(token="muted", color="#586474", width=1, dashes=(3, 3), print_dashes=(1, 2))


def pens_of(index: int) -> Pens:
    """The nth variant's. Once the colours are used up, they come round again with other dashes."""
    turn, place = divmod(index, len(SERIES_COLORS))
    token, color = list(SERIES_COLORS.items())[place]
    return Pens(
        mean=Pen(
            token=token,
            color=color,
            width=1.75,
            dashes=_DASHES[turn % len(_DASHES)],
            print_dashes=_PRINT_DASHES[(turn + place) % len(_PRINT_DASHES)],
        ),
        band=Pen(token=token, color=color, width=0, opacity=0.16),
        single=Pen(token=token, color=color, width=0.6, opacity=0.45),
    )


def for_metric(pen: Pen, index: int) -> Pen:
    """The same pen for the nth of several metrics that share their axes."""
    dashes = _METRIC_DASHES[index]
    return pen.model_copy(update={"dashes": dashes, "print_dashes": dashes})
