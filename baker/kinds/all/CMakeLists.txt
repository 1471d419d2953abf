salt_library(
    USES baker/kinds/ground baker/kinds/level baker/kinds/light baker/kinds/material
         baker/kinds/mesh baker/kinds/mission baker/kinds/poster baker/kinds/sound
         baker/kinds/sprite baker/kinds/terrain baker/kinds/texture)
