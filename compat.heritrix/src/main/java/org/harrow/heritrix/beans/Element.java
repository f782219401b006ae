package org.harrow.heritrix.beans;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An XML element with its line. Names have no namespace; those of attributes keep their prefix. */
record Element(String name, int line, Map<String, String> attributes, List<Element> children, String text) {
    private static final int MAX_DEPTH = 64;

    /** A document type is passed over, so an entity is an error. */
    static Element parse(byte[] document) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        XMLStreamReader in = factory.createXMLStreamReader(new ByteArrayInputStream(document));
        while (!in.isStartElement()) {
            in.next();
        }
        Element root = read(in, 0);
        while (in.hasNext()) {
            in.next();
        }
        return root;
    }

    String attribute(String key) {
        return attributes.getOrDefault(key, "");
    }

    private static Element read(XMLStreamReader in, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("nested more than " + MAX_DEPTH + " levels deep", in.getLocation());
        }
        String name = in.getLocalName();
        int line = in.getLocation().getLineNumber();
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < in.getAttributeCount(); i++) {
            String prefix = in.getAttributeName(i).getPrefix();
            attributes.put(
                    (prefix.isEmpty() ? "" : prefix + ":") + in.getAttributeLocalName(i), in.getAttributeValue(i));
        }
        List<Element> children = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                Element child = read(in, depth + 1);
                if (!child.name.equals("description")) {
                    children.add(child);
                }
            } else if (in.isCharacters()) {
                text.append(in.getText());
            }
        }
        return new Element(name, line, attributes, children, text.toString());
    }
}
