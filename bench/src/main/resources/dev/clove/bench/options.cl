// Prices of European options by the formula of Black and Scholes.
double normal_below(double d) {
  double k = 1.0 / (1.0 + 0.2316419 * fabs(d));
  double series = k * (0.319381530 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
  double tail = 0.3989422804014327 * exp(-0.5 * d * d) * series;
  return d > 0.0 ? 1.0 - tail : tail;
}

kernel void options(global double *call, global double *put, global const double *price,
                    global const double *strike, global const double *years,
                    double rate, double volatility, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  double s = price[i], x = strike[i], t = years[i];
  double spread = volatility * sqrt(t);
  double d1 = (log(s / x) + (rate + 0.5 * volatility * volatility) * t) / spread;
  double n1 = normal_below(d1), n2 = normal_below(d1 - spread);
  double discounted = x * exp(-rate * t);
  call[i] = s * n1 - discounted * n2;
  put[i] = discounted * (1.0 - n2) - s * (1.0 - n1);
}
