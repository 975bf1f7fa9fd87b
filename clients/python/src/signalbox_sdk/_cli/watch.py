"""`signalbox watch`"""

import argparse
import json
from contextlib import closing

from .exits import OK
from .follow import Follower
from .saved import add_record, check_record_file
from .screen import Screen
from .server import connect, read_link


def watch(args: argparse.Namespace) -> int:
    link, token = read_link(args.game), args.token
    with connect(args, link.url) as client:
        check_record_file(args.save)
        if args.json:
            for event in client.events(link.game_id, token=token):
                print(json.dumps(event), flush=True)
            if args.save:
                add_record(args.save, client.get_record(link.game_id, token=token))
        else:
            screen = Screen()
            with closing(Follower(client, screen, link.game_id, token)) as follower:
                _narrate(follower, screen, args)
    return OK


def _narrate(follower: Follower, screen: Screen, args: argparse.Namespace) -> None:
    screen.show(follower.table.title())
    if args.from_start:
        follower.tell_history()
    redraw = True
    while follower.game["status"] != "finished":
        if redraw and follower.game["status"] == "playing":
            screen.show("", *follower.table.overview(), *follower.table.clocks(), "")
        follower.say_who_is_awaited()
        events = follower.wait()
        kinds = {part["type"] for event in events for part in (event, *event["effects"])}
        redraw = bool(kinds & {"game_started", "taken_back", *follower.table.redraw_on})
    follower.show_end(args.save, args.token)
