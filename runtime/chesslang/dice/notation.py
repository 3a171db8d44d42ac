"""The one grammar of dice, for `.cl` files and Python alike.

sum      = product (("+" | "-") product)*
product  = signed (("*" | "/") signed)*
signed   = ["+" | "-"] (amount | pool) label*
amount   = number | "(" sum ")"
pool     = [amount] "d" (amount | "%" | "f") modifier* | ("adv" | "dis") modifier*
modifier = ("r" | "rr" | "ro") faces | ("!" | "!!") [faces] | bound number
         | ("kh" | "k" | "kl" | "dl" | "d" | "dh" | "-l" | "-h") [number] | "adv" | "dis"
         | ("mi" | "min" | "ma" | "max") number
label    = "[" text "]"
faces    = [bound] number
bound    = ">" | ">=" | "<" | "<="
"""

from chesslang.dice.scanner import MAX_DIGITS, Scanner
from chesslang.dice.tree import MAX_EXTRA_ROLLS, OPERATORS, Node, Operation, Pool

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_OPERATORS = 100
MAX_BRACKETS = 50
MAX_MEAN_ROLLS = 1_000_000

_BOUNDS = (">=", "<=", ">", "<")
_BEYOND_ANY_TOTAL = 10**MAX_DIGITS
# A word comes before its prefixes. A pool takes one modifier of each kind, but any rerolls.
_MODIFIERS = {
    **dict.fromkeys(("adv", "dis", "kh", "kl", "k", "dl", "dh", "d", "-l", "-h"), "keep or drop"),
    **dict.fromkeys(("ro", "rr", "r"), "reroll"),
    **dict.fromkeys(("!!", "!"), "explosion"),
    **dict.fromkeys(("min", "mi"), "minimum"),
    **dict.fromkeys(("max", "ma"), "maximum"),
    **dict.fromkeys(_BOUNDS, "success count"),
}


def parse(text: str) -> Node:
    """Read and check an expression, or raise `DiceError` at the column of its first fault."""
    return _Parser(text).expression()


class _Parser(Scanner):
    operators = 0
    brackets = 0
    mean_rolls = 0.0

    def expression(self) -> Node:
        node = self._sum()
        if self.next == ")":
            raise self.error("this ')' closes nothing")
        if self.next:
            raise self.expected("'+', '-', '*', '/' or the end")
        return node

    def _sum(self) -> Node:
        node = self._product()
        while symbol := self.take("+", "-"):
            node = self._operation(symbol, self.end, node, self._product())
        return node

    def _product(self) -> Node:
        node = self._signed()
        while symbol := self.take("*", "/"):
            node = self._operation(symbol, self.end, node, self._signed())
        return node

    def _signed(self) -> Node:
        sign, column = self.take("+", "-"), self.end
        node = self._operand()
        self.skip_labels()
        return self._operation("-", column, 0, node) if sign == "-" else node

    def _operation(self, symbol: str, column: int, left: Node, right: Node) -> Node:
        self.operators += 1
        node = Operation(symbol, left, right, column)
        if self.operators > MAX_OPERATORS:
            fault = f"an expression can have at most {MAX_OPERATORS} operators"
        elif symbol == "/" and right == 0:
            fault = "division by zero"
        elif _magnitude(node) >= _BEYOND_ANY_TOTAL:
            fault = f"a total can have at most {MAX_DIGITS} digits"
        elif isinstance(left, int) and isinstance(right, int):
            return OPERATORS[symbol](left, right)
        else:
            return node
        raise self.error(fault, column - 1)

    def _operand(self) -> Node:
        start = self.position
        number = self._amount()
        if word := self.take("adv", "dis"):
            if number is not None:
                raise self.error(f"'{word}' follows a single die, as in 'd20 {word}'", start)
            pool = Pool(2, range(1, 21), keep=1, keep_highest=word == "adv")
            return self._modified(pool, start, {_MODIFIERS[word]})
        if self.take("d"):
            size = 1 if number is None else self._fixed(number, "the number of dice", start)
            if not 0 <= size <= MAX_DICE:
                raise self.error(f"a roll takes 0 to {MAX_DICE:,} dice, not {size:,}", start)
            return self._modified(Pool(size, self._die(), keep=size), start, set())
        if number is None:
            raise self.expected("a number or dice such as '2d6'")
        return number

    def _amount(self) -> Node | None:
        start = self.position
        return self._bracketed(start) if self.take("(") else self.number()

    def _fixed(self, node: Node, what: str, start: int) -> int:
        if not isinstance(node, int):
            raise self.error(f"{what} can be arithmetic, but cannot itself be rolled", start)
        return node

    def _bracketed(self, start: int) -> Node:
        self.brackets += 1
        if self.brackets > MAX_BRACKETS:
            raise self.error(f"brackets can nest at most {MAX_BRACKETS} deep", start)
        node = self._sum()
        if not self.next:
            raise self.error("this '(' is never closed", start)
        if not self.take(")"):
            raise self.expected("'+', '-', '*', '/' or ')'")
        self.brackets -= 1
        return node

    def _die(self) -> range:
        start = self.position
        if self.take("f"):
            return range(-1, 2)
        amount = 100 if self.take("%") else self._amount()
        if amount is None:
            raise self.expected("the number of sides, '%' or 'F' after 'd'")
        sides = self._fixed(amount, "the number of sides", start)
        if not 2 <= sides <= MAX_SIDES:
            raise self.error(f"a die has 2 to {MAX_SIDES:,} sides, not {sides:,}", start)
        return range(1, sides + 1)

    def _modified(self, pool: Pool, start: int, kinds: set[str]) -> Pool:
        position = self.position
        while word := self.take(*_MODIFIERS):
            if _MODIFIERS[word] in kinds - {"reroll"}:
                raise self.error(f"dice take only one {_MODIFIERS[word]}", position)
            kinds.add(_MODIFIERS[word])
            pool = self._modifier(pool, word, position)
            if pool.counts_each_roll and pool.keep < pool.size:
                message = "exploding dice can be kept or counted as successes, but not both"
                raise self.error(message, position)
            position = self.position
        self.mean_rolls += _mean_rolls(pool)
        if self.mean_rolls > MAX_MEAN_ROLLS:
            message = f"an expression can take at most {MAX_MEAN_ROLLS:,} rolls on average"
            raise self.error(message, start)
        return pool._replace(span=(start, self.end))

    def _modifier(self, pool: Pool, word: str, start: int) -> Pool:
        match _MODIFIERS[word]:
            case "success count":
                return pool._replace(successes=self._compared(word))
            case "explosion":
                is_bare = not (self.next.isdecimal() or self.next in _BOUNDS)
                faces = frozenset(pool.faces[-1:]) if is_bare else self._faces(pool, word, start)
                return pool._replace(explodes=faces, compounds=word == "!!")
            case "reroll":
                return self._rerolling(pool, word, start)
            case "minimum" | "maximum":
                return self._limited(pool, word, start)
        return self._keeping(pool, word, start)

    def _rerolling(self, pool: Pool, word: str, start: int) -> Pool:
        faces = self._faces(pool, word, start)
        if word == "ro":
            return pool._replace(rerolls_once=pool.rerolls_once | faces)
        if len(pool.rerolls | faces) == len(pool.faces):
            subject = "these rerolls match" if pool.rerolls else f"this '{word}' matches"
            raise self.error(f"{subject} every face, so it would never stop", start)
        return pool._replace(rerolls=pool.rerolls | faces)

    def _limited(self, pool: Pool, word: str, start: int) -> Pool:
        limit = self.number()
        if limit is None:
            raise self.expected(f"a number after '{word}'")
        if limit > MAX_SIDES:
            raise self.error(f"a die is worth at most {MAX_SIDES:,}, not {limit:,}", start)
        pool = (
            pool._replace(minimum=limit) if word.startswith("mi") else pool._replace(maximum=limit)
        )
        if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
            raise self.error("the minimum is above the maximum", start)
        return pool

    def _keeping(self, pool: Pool, word: str, start: int) -> Pool:
        if word in ("adv", "dis"):
            if pool.size != 1:
                raise self.error(f"'{word}' follows a single die, as in 'd20 {word}'", start)
            return pool._replace(size=2, keep=1, keep_highest=word == "adv")
        number = self.number()
        number = 1 if number is None else number
        verb = "keep" if word.startswith("k") else "drop"
        if number > pool.size:
            raise self.error(f"cannot {verb} {number:,} dice out of {pool.size:,}", start)
        keep = number if verb == "keep" else pool.size - number
        return pool._replace(keep=keep, keep_highest=word not in ("kl", "dh", "-h"))

    def _faces(self, pool: Pool, word: str, start: int) -> frozenset[int]:
        faces = frozenset(filter(self._compared(self.take(*_BOUNDS)).__contains__, pool.faces))
        if not faces:
            shown = f"{pool.faces[0]} to {pool.faces[-1]}"
            raise self.error(f"this '{word}' matches no face: the die shows {shown}", start)
        return faces

    def _compared(self, bound: str) -> range:
        number = self.number()
        if number is None:
            raise self.expected("the number on a face")
        lowest = -_BEYOND_ANY_TOTAL if bound.startswith("<") else number
        highest = _BEYOND_ANY_TOTAL if bound.startswith(">") else number
        return range(lowest, highest + 1)


def _mean_rolls(pool: Pool) -> float:
    exploding, every = pool.explosion_odds()
    chain = sum((exploding / every) ** extra for extra in range(MAX_EXTRA_ROLLS + 1))
    standing = len(pool.faces) - len(pool.rerolls)
    tries = len(pool.faces) / standing * (1 + len(pool.rerolls_once - pool.rerolls) / standing)
    return pool.size * chain * tries


def _magnitude(node: Node) -> int:
    """A bound on the size of the total, whatever its sign."""
    if isinstance(node, int):
        return abs(node)
    if isinstance(node, Pool):
        highest = max(node.value(node.faces[-1]), 1)
        return node.keep * highest * (MAX_EXTRA_ROLLS + 1 if node.explodes else 1)
    left, right = _magnitude(node.left), _magnitude(node.right)
    return {"*": left * right, "/": left}.get(node.symbol, left + right)
