package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Locale;
import java.util.regex.Pattern;

/** E-mail addresses, which name users. */
public final class Address {
    static final int MAX_LENGTH = 254;

    private static final Pattern PLAIN =
            Pattern.compile("[a-z0-9!#$%&'*+/=?^_`{|}~-][a-z0-9.!#$%&'*+/=?^_`{|}~-]*@[a-z0-9-]+(\\.[a-z0-9-]+)++");

    private Address() {}

    /** Returns an address in lower case, and refuses anything that is more than one, such as a second header. */
    public static String of(String typed) {
        String address = typed.strip().toLowerCase(Locale.ROOT);
        checkArgument(isValid(address), "that is not an e-mail address such as name@example.org");
        return address;
    }

    static boolean isValid(String address) {
        return address.length() <= MAX_LENGTH && PLAIN.matcher(address).matches();
    }
}
