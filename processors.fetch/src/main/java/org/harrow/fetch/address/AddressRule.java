package org.harrow.fetch.address;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.fetch.FetchFault;

/** Decides which addresses a visit may connect to. */
public final class AddressRule {
    public static final Setting<List<Predicate<InetAddress>>> ALLOW = Setting.of(
            "addresses.allow",
            SettingType.scalar("address class or subnet", AddressRule::parseAllowance)
                    .list(),
            "",
            "Addresses that may be fetched although they are not public: loopback, private, link-local, reserved, or"
                    + " a subnet such as 10.1.0.0/16. A seed given as a loopback or private address opens that class"
                    + " to its own descendants without this.");

    private AddressRule() {}

    /**
     * Those of a host's addresses that the rule lets through.
     *
     * @param seedAddresses what the operator's seed stands for without asking DNS, whose answers open nothing
     * @throws FetchFault if there is none
     */
    public static List<InetAddress> permitted(
            Visit visit, List<InetAddress> addresses, Supplier<List<InetAddress>> seedAddresses) throws FetchFault {
        List<InetAddress> permitted = new ArrayList<>(addresses.size());
        for (InetAddress address : addresses) {
            if (permits(visit.settings(), address, seedAddresses)) {
                permitted.add(address);
            }
        }
        if (permitted.isEmpty()) {
            InetAddress refused = addresses.getFirst();
            String word = AddressClass.of(refused).word();
            visit.annotate("addressRefused");
            throw FetchFault.forGood(
                    Status.BLOCKED_BY_PROCESSOR,
                    "%s is at the %s address %s; to fetch it, add that address or '%s' to %s"
                            .formatted(visit.url().host(), word, refused.getHostAddress(), word, ALLOW));
        }
        return permitted;
    }

    private static boolean permits(Settings settings, InetAddress address, Supplier<List<InetAddress>> seedAddresses) {
        AddressClass reach = AddressClass.of(address);
        if (reach == AddressClass.PUBLIC || settings.get(ALLOW).stream().anyMatch(allowed -> allowed.test(address))) {
            return true;
        }
        return (reach == AddressClass.LOOPBACK || reach == AddressClass.PRIVATE)
                && seedAddresses.get().stream().anyMatch(seed -> AddressClass.of(seed) == reach);
    }

    private static Predicate<InetAddress> parseAllowance(String text) {
        for (AddressClass reach : AddressClass.values()) {
            if (reach.word().equalsIgnoreCase(text.strip())) {
                return address -> AddressClass.of(address) == reach;
            }
        }
        try {
            Subnet subnet = Subnet.parse(text.strip());
            return address -> subnet.contains(address.getAddress());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not loopback, private, link-local, reserved, or a subnet such as 10.1.0.0/16",
                    e);
        }
    }
}
