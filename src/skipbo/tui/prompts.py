"""The lines around the board: what game this is, what to do now, and the keys that work."""

from rich.style import Style
from rich.text import Text

from .cards import FAINT, GOLD
from .scene import BUILDING, DISCARDS, KEYS, Scene, key_text
from .words import _, card_text, ending, seat_name

type Key = tuple[str, str, str]  # what to press, what for, and the action that a click runs


def title(scene: Scene, width: int) -> Text:
    """The game on the left, and on the right the two piles that need no more than a count."""
    table, view, parts = scene.table, scene.view, []
    if table and table["rules"]["target"] and table["round"]:
        target = table["rules"]["target"]
        parts.append(_("Round {number}, to {points}", number=table["round"], points=target))
    if table and table["spectators"]:
        parts.append(_("{count} watching", count=table["spectators"]))
    line, counts = Text.assemble(("SKIP-BO  ", f"bold {GOLD}"), " · ".join(parts)), ""
    if view:
        piles = {"draw": view["draw_count"], "aside": len(view["completed"])}
        counts = _("Draw pile {draw} · Set aside {aside}", **piles)
    line.truncate(width - len(counts), overflow="ellipsis", pad=True)
    return line + Text(counts, FAINT)


def prompt(scene: Scene) -> str:
    if scene.status is None:
        return _("Shuffling…")
    if scene.status == "waiting":
        return _("Waiting for players…")
    if scene.to_play is None:
        return ending(scene.table)
    name = seat_name(scene.table, scene.to_play)
    if scene.compiling and scene.table["seats"][scene.to_play]["kind"] == "bot":
        return _("The bots are getting ready. That happens only once…")
    if scene.to_play not in scene.yours:
        return _("{name} is playing…", name=name)
    if scene.covered:
        return _("{name} is next. Press Space to see your hand.", name=name)
    if not scene.legal:
        return _("A bot is playing for you…")
    if scene.hinted and not scene.held:
        return _("Hint: press {keys}", keys="  ".join(map(key_text, scene.hinted)))
    if scene.picked:
        return _choice(scene, card_text(scene.card_at(scene.picked)))
    if "pass" in scene.legal:
        return _("Your hand is empty and there is nothing to draw. Play on, or pass with Space.")
    return _("Your turn. Press a card's key, then a pile's. A discard ends the turn.")


def _choice(scene: Scene, card: str) -> str:
    if scene.held:
        return _("Discarding {card}…", card=card)
    build, discard = (
        " ".join(KEYS[place] for place in scene.targets() if place in places)
        for places in (BUILDING, DISCARDS)
    )
    ways = [_("build on {keys}", keys=build)] if build else []
    ways += [_("discard on {keys}", keys=discard)] if discard else []
    return f"[{card}]  {', '.join(ways) or _('fits nowhere now')}"


def keys(scene: Scene) -> list[Key]:
    """The most useful first, since a narrow terminal drops the last."""
    if scene.held:
        return [("u", _("Take back"), "wish('undo')"), (_("Space"), _("Discard now"), "go_on")]
    seated, space = bool(scene.yours), None
    if scene.to_play is None:
        space = _("Invite") if scene.status == "waiting" else scene.status and _("Go on")
    elif scene.to_play not in scene.yours:
        space = _("Skip ahead") if scene.table["seats"][scene.to_play]["kind"] == "bot" else None
    elif scene.covered:
        space = _("Show hand")
    elif "pass" in scene.legal:
        space = _("Pass")
    offered: list[tuple[object, Key]] = [
        (space, (_("Space"), space or "", "go_on")),
        (scene.picked or scene.hint, ("Esc", _("Cancel"), "wish('put_down')")),
        (scene.can_undo, ("u", _("Undo"), "wish('undo')")),
        (scene.legal and scene.table["settings"]["hints"], ("h", _("Hint"), "wish('hint')")),
        (seated and scene.has_company, ("c", _("Chat"), "chat")),
        (scene.view, ("p", _("Score"), "score")),
        (scene.view, ("v", _("Piles"), "piles")),
        (True, ("n", _("New"), "app.new_game")),
        (True, ("m", _("Games"), "app.games")),
    ]
    return [key for wanted, key in offered if wanted]


def key_bar(offered: list[Key], width: int) -> Text:
    always = [("?", _("Help"), "help"), ("^Q", _("Quit"), "app.quit")]
    while True:
        bar = Text("  ").join(
            Text.assemble((key, f"bold {GOLD}"), f" {label}", style=Style(meta={"action": action}))
            for key, label, action in offered + always
        )
        if bar.cell_len <= width or not offered:
            return bar
        offered = offered[:-1]
