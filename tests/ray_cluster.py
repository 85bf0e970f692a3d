"""Runs a Ray cluster of two nodes on loopback. Prints its address; a line of input kills a node, and its end all."""

import sys

from ray._private.node import Node
from ray.cluster_utils import Cluster

# Even with the dashboard and usage statistics off, this process would start, and ask for cloud metadata.
Node.start_api_server = lambda *arguments, **options: None

if __name__ == "__main__":
    node = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 100 * 2**20, "node_ip_address": "127.0.0.1"}
    head = {"include_dashboard": False, "no_monitor": True}
    cluster = Cluster(initialize_head=True, head_node_args=node | head)
    second = cluster.add_node(**node)
    print(cluster.address, flush=True)
    for _ in sys.stdin:
        cluster.remove_node(second, allow_graceful=False)
    cluster.shutdown()
