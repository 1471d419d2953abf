salt_test(review salt_review)
add_dependencies(test_review saltbake)
