package javax.annotation;

/** Stands in for the one annotation that the Java client needs and the generator's jar lacks. */
public @interface Generated {
  String[] value();

  String date();

  String comments();
}
