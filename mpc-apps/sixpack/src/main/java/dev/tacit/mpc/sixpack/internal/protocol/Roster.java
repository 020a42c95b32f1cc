package dev.tacit.mpc.sixpack.internal.protocol;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The members, which all roles know. They are numbered by AS and then address, the order that breaks ties. Immutable. */
public final class Roster {
    /** The most members of an exchange. */
    public static final int MAX_MEMBERS = 2000;

    private final ImmutableList<Member> members;
    private final ImmutableList<String> parties;
    private final Map<String, List<Integer>> byParty = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Address, Integer> numbers = new HashMap<>();

    /** Takes members in any order; one that is listed twice alike counts once. */
    public Roster(Collection<Member> listed) {
        this.members = ImmutableList.sortedCopyOf(
                Comparator.comparingLong(Member::asn).thenComparing(Member::address), ImmutableSet.copyOf(listed));
        checkArgument(
                !members.isEmpty() && members.size() <= MAX_MEMBERS,
                "an exchange has 1 to %s members, not %s",
                MAX_MEMBERS,
                members.size());

        for (Member member : members) {
            checkArgument(
                    numbers.put(member.address(), numbers.size()) == null,
                    "%s is listed twice, with different AS numbers, parties or limits",
                    member.address());
            byParty.computeIfAbsent(member.party(), party -> new ArrayList<>()).add(numbers.size() - 1);
        }
        this.parties = ImmutableList.copyOf(byParty.keySet());
    }

    /** Returns the parties' names, sorted. A party is one certificate, and its proxy speaks for all its members. */
    public List<String> parties() {
        return parties;
    }

    /** Returns the numbers of a party's members, sorted. */
    public int[] numbersOf(String party) {
        return Ints.toArray(byParty.getOrDefault(party, List.of()));
    }

    /** Returns the members by number. */
    public List<Member> members() {
        return members;
    }

    /** Returns how many there are. */
    public int size() {
        return members.size();
    }

    /** Returns the member of a number. */
    public Member get(int number) {
        return members.get(number);
    }

    /** Returns whether an address is a member's. */
    public boolean contains(Address address) {
        return numbers.containsKey(address);
    }

    /** Returns a member's number. */
    public int numberOf(Address address) {
        return requireNonNull(numbers.get(address));
    }
}
