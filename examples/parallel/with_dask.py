"""Runs compiled code on a Dask cluster on this computer. It needs `pip install distributed`.

    py2cpp examples/parallel/collatz.py -o out/
    PYTHONPATH=out python -P examples/parallel/with_dask.py

Without -P, Python would import the source beside this script.
"""

# mypy: allow-untyped-calls

from collatz import Span, chain_length, split
from distributed import Client, LocalCluster


def main() -> None:
    # Compiled code holds the GIL, so each worker is a process with one thread.
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Its status pages take any port.
    )
    with cluster, Client(cluster) as client:
        print(f"27 takes {client.submit(chain_length, 27).result()} steps")
        searches = client.map(Span.longest_chain, split(1_000_000, 100_000))
        length, start = max(client.gather(searches))
        print(f"{start} takes {length} steps, the most below a million")


if __name__ == "__main__":
    main()
