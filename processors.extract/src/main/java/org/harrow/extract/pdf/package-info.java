/** Links in PDF files. PDFBox is loaded when the first one arrives. */
@NullMarked
package org.harrow.extract.pdf;

import org.jspecify.annotations.NullMarked;
