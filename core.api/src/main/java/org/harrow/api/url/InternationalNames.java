package org.harrow.api.url;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUInputTooLongException;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** UTS #46 with the URL Standard's options. A class of its own, so that ICU loads only when a host needs it. */
final class InternationalNames {
    private static final IDNA UTS46 =
            IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);

    /** The standard turns CheckHyphens and VerifyDnsLength off; ICU has no such switches. */
    private static final Set<IDNA.Error> TOLERATED = EnumSet.of(
            IDNA.Error.EMPTY_LABEL,
            IDNA.Error.LABEL_TOO_LONG,
            IDNA.Error.DOMAIN_NAME_TOO_LONG,
            IDNA.Error.LEADING_HYPHEN,
            IDNA.Error.TRAILING_HYPHEN,
            IDNA.Error.HYPHEN_3_4);

    private InternationalNames() {}

    static @Nullable String toAscii(String domain) {
        var info = new IDNA.Info();
        try {
            var ascii = UTS46.nameToASCII(domain, new StringBuilder(), info);
            return TOLERATED.containsAll(info.getErrors()) ? ascii.toString() : null;
        } catch (ICUInputTooLongException e) {
            return null;
        }
    }
}
