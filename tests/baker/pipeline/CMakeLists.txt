salt_test(USES baker/pipeline/graph)
