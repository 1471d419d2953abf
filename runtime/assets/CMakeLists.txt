salt_library(salt_assets salt_common)
