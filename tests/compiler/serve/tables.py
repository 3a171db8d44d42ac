import time


def make(table, moves):
    for move in moves.split():
        table.move(move, table.position)
        assert not table.notice.is_bad, table.notice


def reload(table):
    for _ in range(2):
        table.reload_if_saved()


def moves_of(table):
    return " ".join(map(str, table.record.game.move_stack))


def wait_for_computer(table):
    while True:
        with table.lock:
            if not table.is_thinking:
                return
        time.sleep(0.005)
