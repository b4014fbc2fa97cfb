"""A connection to a gokin database."""


class Database:
    pass


def connect() -> Database:
    return Database()
