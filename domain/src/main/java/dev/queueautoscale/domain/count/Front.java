package dev.queueautoscale.domain.count;

/**
 * How the oldest job's age has moved while one arrival has been at the front of the line. Where
 * departures aren't counted, newer arrivals hide some until all of it has gone, and those waited
 * for as long as that age was meanwhile.
 *
 * @param arrivedBy tells which arrival it is
 */
public record Front(double arrivedBy, double since, double firstAge, double lastAge) {
  boolean isOf(Arrival arrival) {
    return arrivedBy == arrival.latest();
  }

  Front aged(double age) {
    return new Front(arrivedBy, since, firstAge, age);
  }
}
