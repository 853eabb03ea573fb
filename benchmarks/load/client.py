"""A small HTTP client. It shares the machine with the site, so it must cost next to nothing."""

import asyncio
import time
from contextlib import closing

from benchmarks.load.messages import HOST, Reply

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]
PATIENCE = 30  # seconds


class Client:
    """Like a browser, it keeps its connections, and opens another only while all are busy."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[Connection] = []

    async def send(self, request: bytes, patience: float = PATIENCE) -> Reply:
        if patience <= 0:
            raise TimeoutError
        async with asyncio.timeout(patience):
            reader, writer = connection = await self._connection()
            try:
                writer.write(request)
                reply = await _reply(reader)
            except BaseException:
                writer.close()
                raise
        self._idle.append(connection)
        return reply

    async def _connection(self) -> Connection:
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection(HOST, self._port)

    def close(self) -> None:
        for _reader, writer in self._idle:
            writer.close()


async def _reply(reader: asyncio.StreamReader) -> Reply:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    while headers.get("transfer-encoding") == "chunked":
        size = int(await reader.readline(), 16)
        body += (await reader.readexactly(size + 2))[:size]
        if not size:
            break
    return Reply(int(first.split()[1]), headers, body)


def timed(port: int, *requests: bytes) -> list[tuple[Reply, float]]:
    """Send these one after another. Gives each reply, and the seconds that it took."""

    async def send_all() -> list[tuple[Reply, float]]:
        replies = []
        with closing(Client(port)) as client:
            for request in requests:
                began = time.perf_counter()
                replies.append((await client.send(request), time.perf_counter() - began))
        return replies

    return asyncio.run(send_all())


def fetch(port: int, request: bytes) -> Reply:
    return timed(port, request)[0][0]
