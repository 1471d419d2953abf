salt_test(graph salt_graph)
