#include "baker/backdrop/backdrop.hpp"

#include "baker/backdrop/crane.hpp"
#include "baker/backdrop/dockside.hpp"
#include "baker/backdrop/haulage.hpp"
#include "baker/backdrop/horizon.hpp"
#include "baker/backdrop/shipping.hpp"
#include "baker/backdrop/warehouse.hpp"

namespace salt {

std::vector<Prop> backdropProps() {
    std::vector<Prop> props;
    for (const auto group :
         {craneProps, docksideProps, haulageProps, horizonProps, shippingProps, warehouseProps}) {
        for (Prop& prop : group()) {
            props.push_back(std::move(prop));
        }
    }
    return props;
}

}  // namespace salt
