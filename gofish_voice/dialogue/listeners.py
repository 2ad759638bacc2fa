"""Turns the beats of one reply into each listener's own lines."""

from collections.abc import Sequence
from dataclasses import replace

from .beats import Beat, Priority
from .lines import Line
from .scene import Viewer
from .staging import stage, stage_earlier
from .state import State


def lines_for(viewer: Viewer | None, beats: Sequence[Beat], state: State) -> list[Line]:
    """`state` is the one that the beats led to. It settles who may know what, and in what words."""
    device = viewer if isinstance(viewer, int) else None
    settings, clears = state.settings_of(device), any(beat.clears for beat in beats)
    chosen = {"brief" if settings.braille else settings.detail, settings.turns}
    beats = [
        beat
        for beat in beats
        if not beat.unless & chosen and (viewer is None or state.may_see(viewer, beat.audience))
    ]
    last = stage(state, viewer) if beats and viewer is not None else None
    prompt = max((at for at, b in enumerate(beats) if b.priority == Priority.PROMPT), default=0)
    lines: list[Line] = []
    previous = None
    for at, beat in enumerate(beats):
        then = _as_it_stood(state, beat, device)
        line = then.wording(device).line(beat, after=previous)
        if not line.text:
            continue
        if line.text.startswith(","):  # It finishes the sentence before it.
            line = _run_together(lines.pop(), line)
        scene, previous = last, beat
        if last and viewer is not None and at < prompt:
            scene = stage_earlier(beat, then, viewer, last)
        if lines and lines[-1].scene == scene:
            scene = lines[-1].scene  # So that a front end can tell with `is` that nothing moved.
        lines.append(replace(line, scene=scene, clears=clears and not lines))
    return lines


def _run_together(first: Line, rest: Line) -> Line:
    text, priority = first.text.removesuffix(".") + rest.text, max(first.priority, rest.priority)
    return replace(first, text=text, brief=text, priority=priority, sound=rest.sound or first.sound)


def _as_it_stood(state: State, beat: Beat, device: int | None) -> State:
    if beat.table is None or beat.table == state.snapshot:
        return state
    then = replace(state, plan=beat.table.plan, game=beat.table.game)
    # The seat may have been someone else's then, so its settings are fixed here.
    settings = state.settings_of(device)
    return replace(then, attending=beat.table.attending, settings=settings, own_settings={})
