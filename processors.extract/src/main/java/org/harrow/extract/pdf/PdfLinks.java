package org.harrow.extract.pdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSString;
import org.harrow.api.plugin.Body;
import org.harrow.api.plugin.Hop;
import org.harrow.extract.Links;
import org.jspecify.annotations.Nullable;

/** Walks from a PDF's catalog to the actions of its pages and bookmarks, past all content, fonts and images. */
final class PdfLinks {
    private static final String CONTEXT = "=NAVLINK_MISC";

    /** In the reverse of the order in which they are followed. */
    private static final List<COSName> PATHS = List.of(
            COSName.NEXT, COSName.FIRST, COSName.OUTLINES, COSName.A, COSName.ANNOTS, COSName.KIDS, COSName.PAGES);

    private PdfLinks() {}

    static void read(Body body, Budget budget, Links links) throws IOException {
        COSDictionary catalog = new MeteredParser(body, budget).catalog();
        var base = new Links.Base(links.visit().url());
        if (catalog.getDictionaryObject(COSName.URI) instanceof COSDictionary uri) {
            base = base.movedTo(text(uri.getDictionaryObject("Base")));
        }
        Set<COSBase> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<COSBase> waiting = new ArrayDeque<>(List.of(catalog));
        while (!waiting.isEmpty() && !links.isFull()) {
            COSBase next = waiting.pop();
            COSBase object = next instanceof COSObject reference ? reference.getObject() : next;
            if (object instanceof COSArray array && reached.add(array)) {
                array.toList().reversed().forEach(item -> push(item, waiting));
            } else if (object instanceof COSDictionary dictionary && reached.add(dictionary)) {
                String target = target(dictionary);
                if (!target.isEmpty()) {
                    links.add(base, target, Hop.LINK, CONTEXT);
                }
                PATHS.forEach(key -> push(dictionary.getItem(key), waiting));
            }
        }
    }

    private static void push(@Nullable COSBase object, Deque<COSBase> waiting) {
        if (object != null) {
            waiting.push(object);
        }
    }

    /** Where an action leads: to a URI, or to another PDF. */
    private static String target(COSDictionary action) {
        if (!"GoToR".equals(action.getNameAsString(COSName.S))) {
            return text(action.getDictionaryObject(COSName.URI));
        }
        COSBase file = action.getDictionaryObject(COSName.F);
        return text(file instanceof COSDictionary named ? named.getDictionaryObject(COSName.UF, COSName.F) : file);
    }

    /** A URI should be ASCII, but writers put UTF-8 there, or UTF-16 after a byte order mark. */
    private static String text(@Nullable COSBase object) {
        if (!(object instanceof COSString string)) {
            return "";
        }
        byte[] bytes = string.getBytes();
        boolean isMarked = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
        return isMarked ? string.getString() : new String(bytes, UTF_8);
    }
}
