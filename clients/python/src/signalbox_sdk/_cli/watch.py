"""`signalbox watch`"""

import argparse
import json

from .exits import OK
from .follow import Follower
from .saved import add_record, check_record_file
from .screen import Screen
from .server import connect, read_link


def watch(args: argparse.Namespace) -> int:
    link = read_link(args.game)
    with connect(args, link.url) as client:
        check_record_file(args.save)
        if args.json:
            for event in client.events(link.game_id):
                print(json.dumps(event), flush=True)
            if args.save:
                add_record(args.save, client.get_record(link.game_id))
        else:
            screen = Screen()
            _narrate(Follower(client, screen, link.game_id), screen, args)
    return OK


def _narrate(follower: Follower, screen: Screen, args: argparse.Namespace) -> None:
    screen.show(follower.table.title())
    if args.from_start:
        follower.tell_since(0)
    redraw = True
    while follower.game["status"] != "finished":
        if redraw and follower.game["status"] == "playing":
            screen.show("", *follower.table.overview(), "")
        follower.say_who_is_awaited()
        effects = {effect["type"] for event in follower.wait() for effect in event["effects"]}
        redraw = bool(effects & {"game_started", *follower.table.redraw_on})
    follower.show_end(args.save)
