salt_library(salt_recipe salt_common)
salt_embed(salt_recipe builtInFiles "baker/recipes/*" "shaders/lib/*" "shaders/surfaces/*"
           "shaders/bake/*" "baker/review/*.html" /usr/share/fonts/opentype/allerta/*.otf
           /usr/share/fonts/opentype/b612/*-Bold.otf /usr/share/fonts/opentype/b612/*-Regular.otf)
