"""Starts the server on loopback, times its endpoints, and then loads it from eight clients for a minute."""

import http.client
import itertools
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tools.measuring.time_interfaces import real_questions

CLIENTS = 8
SECONDS = 60


def main() -> None:
    questions = itertools.cycle(real_questions())
    with subprocess.Popen([sys.executable, "-m", "qa_front", "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        port = int(server.stderr.readline().rpartition(b":")[2])

        def client(seconds: float, sizes: list[int], turns: int = 0) -> Counter:
            connection, seen, end = http.client.HTTPConnection("127.0.0.1", port), Counter(), time.monotonic() + seconds
            for size in itertools.takewhile(lambda _: time.monotonic() < end, itertools.cycle(sizes)):
                batch = list(itertools.islice(questions, size))
                path, body = (
                    ("/analyze", {"question": batch[0]}) if size == 1 else ("/analyze/batch", {"questions": batch})
                )
                if turns:
                    body |= {"history": list(itertools.islice(questions, turns)), "today": "2024-03-14"}
                connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
                response = connection.getresponse()
                response.read()
                seen.update({f"status {response.status}": 1, "questions": size})
            return seen

        try:
            for size in (1, 500):
                print(f"{size} a request: {5e6 / client(5, [size])['questions']:.0f} µs a question")
            print(f"with five earlier turns and a day: {5e6 / client(5, [1], turns=5)['questions']:.0f} µs a question")
            with ThreadPoolExecutor(CLIENTS) as threads:
                print(dict(sum(threads.map(lambda _: client(SECONDS, [1] * 9 + [50]), range(CLIENTS)), Counter())))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
