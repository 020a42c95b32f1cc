package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber;
import java.text.Normalizer.Form;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives every spelling of a phone number or an e-mail address one form. Threads may share it. */
final class Normalizer {
    private static final String NO_REGION = "ZZ";
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
    private static final Pattern ADDRESS = Pattern.compile(
            "(?:[^<>]*<)?(?:mailto:)?([^\\s@<>,;:\"]{1,64}@[^\\s@<>,;:\"]{1,189}\\.[^\\s@<>,;:\".]{1,63})>?");
    /** The library would read other letters as keys of a phone, or skip them. */
    private static final Pattern NUMBER = Pattern.compile("(?:tel:)?[^\\p{L}]+(?:(?:x|ext|;ext=)[^\\p{L}]+)?");

    private final String region;

    /** Takes the country of numbers that name none, or null. */
    Normalizer(@Nullable String region) {
        this.region = region == null ? NO_REGION : region.strip().toUpperCase(Locale.ROOT);
        checkArgument(
                region == null
                        || PhoneNumberUtil.getInstance().getSupportedRegions().contains(this.region),
                "--region takes a country's two letters, such as DE, GB or US");
    }

    boolean hasRegion() {
        return !region.equals(NO_REGION);
    }

    /** Returns a number in E.164 or an address in lower case, or empty if the text is neither. */
    Optional<String> of(String typed) {
        String text = java.text.Normalizer.normalize(INVISIBLE.matcher(typed).replaceAll(""), Form.NFKC)
                .strip()
                .toLowerCase(Locale.ROOT);
        Matcher address = ADDRESS.matcher(text);
        if (address.matches()) {
            return Optional.of(address.group(1));
        }
        return NUMBER.matcher(text).matches() ? number(text) : Optional.empty();
    }

    /** Only the length is checked, since which ranges are in use changes from one release of the library to the next. */
    private Optional<String> number(String text) {
        PhoneNumberUtil numbers = PhoneNumberUtil.getInstance();
        try {
            Phonenumber.PhoneNumber number = numbers.parse(text, region);
            return numbers.isPossibleNumberWithReason(number) == PhoneNumberUtil.ValidationResult.IS_POSSIBLE
                    ? Optional.of(numbers.format(number, PhoneNumberUtil.PhoneNumberFormat.E164))
                    : Optional.empty();
        } catch (NumberParseException neither) {
            return Optional.empty();
        }
    }
}
