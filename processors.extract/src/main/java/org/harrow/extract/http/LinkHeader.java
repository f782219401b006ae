package org.harrow.extract.http;

import java.util.ArrayList;
import java.util.List;

/** One link of a Link header (RFC 8288). */
record LinkHeader(String target, String relations) {
    static List<LinkHeader> parse(String value) {
        List<LinkHeader> links = new ArrayList<>();
        int position = 0;
        while (true) {
            int open = value.indexOf('<', position);
            int close = open < 0 ? -1 : value.indexOf('>', open);
            if (close < 0) {
                return links;
            }
            String relations = "";
            position = parameterEnd(value, close);
            while (value.startsWith(";", position)) {
                int start = position + 1;
                position = parameterEnd(value, start);
                String[] parameter = value.substring(start, position).split("=", 2);
                if (relations.isEmpty()
                        && parameter.length == 2
                        && parameter[0].strip().equalsIgnoreCase("rel")) {
                    relations = parameter[1].replace("\"", "");
                }
            }
            links.add(new LinkHeader(value.substring(open + 1, close), relations));
        }
    }

    /** The next semicolon or comma that is not in a quoted string. */
    private static int parameterEnd(String value, int from) {
        boolean quoted = false;
        boolean escaped = false;
        for (int i = from; i < value.length(); i++) {
            char c = value.charAt(i);
            if (!quoted && (c == ';' || c == ',')) {
                return i;
            }
            quoted ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
        }
        return value.length();
    }
}
