#include "baker/props/catalogue.hpp"

#include <algorithm>

#include "baker/props/access.hpp"
#include "baker/props/cargo.hpp"
#include "baker/props/container.hpp"
#include "baker/props/electrical.hpp"
#include "baker/props/lights.hpp"
#include "baker/props/perimeter.hpp"
#include "baker/props/quayside.hpp"
#include "baker/props/timber.hpp"
#include "baker/props/vehicles.hpp"
#include "baker/props/vessels.hpp"
#include "baker/props/waste.hpp"
#include "baker/props/workshop.hpp"

namespace salt {

std::vector<Prop> propCatalogue(const std::vector<std::vector<Prop>>& others) {
    std::vector<std::vector<Prop>> lists = {
        accessProps(),  cargoProps(),     containerProps(), electricalProps(),
        lightProps(),   perimeterProps(), quaysideProps(),  timberProps(),
        vehicleProps(), vesselProps(),    wasteProps(),     workshopProps(),
    };
    lists.insert(lists.end(), others.begin(), others.end());
    std::vector<Prop> props;
    for (const std::vector<Prop>& list : lists) {
        props.insert(props.end(), list.begin(), list.end());
    }
    std::ranges::stable_sort(props, {}, &Prop::name);
    return props;
}

}  // namespace salt
