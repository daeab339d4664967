package bulti.ui.page;

import static j2html.TagCreator.tag;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;

/** The shapes that the drawings use. */
final class Svg {
  private Svg() {}

  static ContainerTag<?> canvas(int width, int height, String description) {
    ContainerTag<?> canvas = tag("svg");
    canvas.attr("viewBox", "0 0 " + width + " " + height);
    canvas.attr("role", "img").attr("aria-label", description);
    return canvas;
  }

  /** A drawing as wide as its place on the page, whose text is never scaled. */
  static ContainerTag<?> stretchedCanvas(int height, String description) {
    ContainerTag<?> canvas = tag("svg");
    canvas.attr("height", height).attr("role", "img").attr("aria-label", description);
    return canvas;
  }

  /** A box whose left edge and width are thousandths of a {@link #stretchedCanvas}. */
  static ContainerTag<?> stretchedBox(
      double x, double y, double width, double height, String look) {
    ContainerTag<?> box = box(0, y, 0, height, look);
    box.attr("x", share(x)).attr("width", share(width));
    return box;
  }

  static String share(double thousandths) {
    return Math.round(thousandths * 10) / 100.0 + "%";
  }

  static ContainerTag<?> box(double x, double y, double width, double height, String look) {
    ContainerTag<?> box = tag("rect");
    box.attr("x", round(x)).attr("y", round(y));
    box.attr("width", round(width)).attr("height", round(height)).withClass(look);
    return box;
  }

  static ContainerTag<?> label(double x, double y, String words, String look) {
    ContainerTag<?> label = tag("text");
    label.withText(words).attr("x", round(x)).attr("y", round(y)).withClass(look);
    return label;
  }

  static DomContent line(String course, String look) {
    return tag("path").attr("d", course).withClass(look);
  }

  /** What a shape says when the pointer rests on it. */
  static DomContent hint(String words) {
    return tag("title").withText(words);
  }

  static double round(double value) {
    return Math.round(value * 10) / 10.0;
  }
}
