"""The rules a second time, as plainly as possible: lists of cards, and nothing of the kernel."""

WILD = 0
DECK = [WILD] * 18 + [number for number in range(1, 13) for _ in range(12)]
PILES = (1, 2, 3, 4)


class Reference:
    """`shuffle(cards)` returns them as a new draw pile, top first."""

    def __init__(self, rules, dealer, deck, shuffle):
        self.rules, self.shuffle = rules, shuffle
        self.seats = range(rules.players)
        self.sides = rules.players // 2 if rules.teams else rules.players
        self.draw_pile = list(deck)
        self.stocks = [[self.draw_pile.pop(0) for _ in range(size)][::-1] for size in rules.stock]
        self.hands = [[] for _ in self.seats]
        self.discards = [[[] for _ in PILES] for _ in self.seats]
        self.building = [[] for _ in PILES]
        self.set_aside = []
        self.passes = self.shuffles = 0
        self.result = None
        self.turn = dealer
        self.next_turn()

    def sources(self):
        """Each pile that the mover may play from, by its name in a move."""
        owners = {"": self.turn}
        if self.rules.teams:
            owners["p"] = (self.turn + self.sides) % self.rules.players
        piles = {}
        for prefix, owner in owners.items():
            piles[f"{prefix}s"] = self.stocks[owner]
            for pile in PILES:
                piles[f"{prefix}d{pile}"] = self.discards[owner][pile - 1]
        return piles

    def legal_moves(self):
        if self.result:
            return []
        held = {f"h{card or 'W'}": card for card in self.hands[self.turn]}
        tops = {name: pile[-1] for name, pile in self.sources().items() if pile}
        moves = [
            f"{name}-b{pile}"
            for name, card in (held | tops).items()
            for pile in PILES
            if card in (WILD, len(self.building[pile - 1]) + 1)
        ]
        for name, card in held.items():
            if card != WILD or self.rules.discard_wilds:
                moves += [f"{name}-d{pile}" for pile in PILES]
        return moves if held else [*moves, "pass"]

    def play(self, move):
        if move == "pass":
            self.pass_turn()
            return
        self.passes = 0
        source, target = move.split("-")
        if source.startswith("h"):
            card = WILD if source == "hW" else int(source[1:])
            self.hands[self.turn].remove(card)
        else:
            card = self.sources()[source].pop()
        if target.startswith("d"):
            self.discards[self.turn][int(target[1]) - 1].append(card)
            self.next_turn()
            return
        pile = self.building[int(target[1]) - 1]
        pile.append(card)
        if len(pile) == 12:
            self.set_aside += pile
            pile.clear()
        if source.endswith("s"):
            self.shuffles = 0
        if 0 in self.cards_left():
            self.finish()
        elif not self.hands[self.turn]:
            self.draw()

    def pass_turn(self):
        self.passes += 1
        if self.passes == self.rules.players:
            self.passes = 0
            if not any(self.building):
                self.finish()
                return
            self.new_draw_pile(self.building)
        if not self.result:
            self.next_turn()

    def next_turn(self):
        self.turn = (self.turn + 1) % self.rules.players
        self.draw()

    def draw(self):
        hand = self.hands[self.turn]
        while len(hand) < 5 and not self.result:
            if self.draw_pile:
                hand.append(self.draw_pile.pop(0))
            elif self.set_aside:
                self.new_draw_pile([self.set_aside])
            else:
                break

    def new_draw_pile(self, piles):
        if self.shuffles == 10:
            self.finish()
            return
        self.shuffles += 1
        self.draw_pile = list(self.shuffle([card for pile in piles for card in pile]))
        for pile in piles:
            pile.clear()

    def cards_left(self):
        return [sum(map(len, self.stocks[side :: self.sides])) for side in range(self.sides)]

    def finish(self):
        left = self.cards_left()
        fewest = min(left)
        winner = left.index(fewest) if left.count(fewest) == 1 else None
        points = [0] * self.sides
        if winner is not None:
            points[winner] = sum(5 * (cards - fewest) for cards in left) + (0 if fewest else 25)
        self.result = {"winner": winner, "blocked": fewest > 0, "points": points}

    def view(self, seat):
        """The keys that every view must have. None is a spectator."""

        def shown(owner, pile):
            own_side = seat is not None and owner % self.sides == seat % self.sides
            if self.rules.open_discards or own_side:
                return list(pile)
            return [None] * (len(pile) - 1) + pile[-1:]

        return {
            "seat": seat,
            "hand": [] if seat is None else sorted(self.hands[seat]),
            "building": [list(pile) for pile in self.building],
            "completed": sorted(self.set_aside),
            "draw_count": len(self.draw_pile),
            "players": [
                {
                    "stock_top": self.stocks[owner][-1] if self.stocks[owner] else None,
                    "stock_count": len(self.stocks[owner]),
                    "hand_count": len(self.hands[owner]),
                    "discards": [shown(owner, pile) for pile in self.discards[owner]],
                }
                for owner in self.seats
            ],
        }

    def all_cards(self):
        piles = [self.draw_pile, self.set_aside, *self.building, *self.stocks, *self.hands]
        piles += [pile for own in self.discards for pile in own]
        return sorted(card for pile in piles for card in pile)
