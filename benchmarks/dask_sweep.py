"""The rates sweep on a local Dask cluster, which must find just what one process finds."""

import time

from distributed import Client, LocalCluster

from verified_rates.rates import compute_rates


def timed(executor):
    started = time.perf_counter()
    rates = compute_rates([32, 512], trials=50, executor=executor)
    return rates, time.perf_counter() - started


if __name__ == "__main__":
    alone, one_process = timed(None)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        spread, two_workers = timed(client.get_executor())
    if spread != alone:
        raise AssertionError("the cluster found other rates")
    print(f"\nRates: {one_process:.1f} s in one process, {two_workers:.1f} s on two Dask workers")
