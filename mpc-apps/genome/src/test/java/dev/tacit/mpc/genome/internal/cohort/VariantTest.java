package dev.tacit.mpc.genome.internal.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantTest {
    @ParameterizedTest
    @ValueSource(strings = {"22:1001:T:C", "chr22:1,001:t:c", " 22-1001-T-C ", "CHR22:1001 T>C", "22:1000:ATG:ACG"})
    void spellingsOfOneVariantAreEqual(String text) {
        assertThat(Variant.parse(text)).isEqualTo(new Variant(21, 1001, "T", "C"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"22:1001:T", "23:1:A:C", "22:1:A:<DEL>", "22:1:A:C,G", "rs123", "22:-:A:C"})
    void whatIsNoVariantIsRefused(String text) {
        assertThatThrownBy(() -> Variant.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("variant");
    }

    @Test
    void allAllelesOfUpToEightBasesAtOneLocusHaveTheirOwnCodes() {
        Set<Variant> variants = new HashSet<>();
        for (int length = 2; length <= 8; length++) {
            for (List<Character> letters :
                    Lists.cartesianProduct(Collections.nCopies(length, Lists.charactersOf("ACGT")))) {
                String bases = Joiner.on("").join(letters);
                IntStream.range(1, length)
                        .forEach(cut ->
                                variants.add(new Variant(0, 1000, bases.substring(0, cut), bases.substring(cut))));
            }
        }
        assertThat(variants.stream()
                        .mapToLong(VariantQueryFormat::encode)
                        .distinct()
                        .count())
                .isEqualTo(variants.size());
    }

    @Test
    void codesAreThoseOfTheManual() {
        assertThat(VariantQueryFormat.encode(Variant.parse("1:100:A:G"))).isEqualTo(0x64_2012L);
        assertThat(VariantQueryFormat.encode(Variant.parse("MT:16569:A:G"))).isLessThan(3L << 46);
        assertThat(VariantQueryFormat.encode(Variant.parse("1:249250622:A:G")) >>> 46)
                .isEqualTo(3);
    }
}
