# Words for numbers, dates and units, for the hints and for what an answer looks like.
word_lists:
  number_words:
    [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
     sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, hundred,
     thousand, million, billion, trillion, dozen, hundreds, thousands, millions, billions, twice]
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  length_units:
    [mm, cm, m, km, mi, ft, inch, inches, foot, feet, yard, yards, mile, miles, metre, metres, meter, meters, kilometre,
     kilometres, kilometer, kilometers, centimetres, centimeters, millimetres, millimeters, light years, nautical miles]
  weight_units:
    [mg, g, kg, oz, lb, lbs, gram, grams, milligrams, kilo, kilos, kilogram, kilograms, ounce, ounces, pound, pounds,
     ton, tons, tonne, tonnes, carats]
  time_units:
    [milliseconds, second, seconds, minute, minutes, hour, hours, day, days, night, nights, week, weeks, month, months,
     year, years, decade, decades, century, centuries, business days, working days]
  speed_units: [mph, kph, km/h, m/s, knots, rpm, mbps, miles per hour, kilometres per hour, kilometers per hour]
  temperature_units: [°, °C, °F, degrees, Celsius, Centigrade, Fahrenheit, Kelvin]
  size_units:
    [ml, cc, litre, litres, liter, liters, gallon, gallons, pint, pints, quarts, cups, acre, acres, hectares, km2,
     square feet, square miles, square metres, square meters, square kilometres, square kilometers, sq ft, cubic feet,
     cubic metres, cubic meters, KB, MB, GB, TB, bytes, megabytes, gigabytes]
  money_units: [dollar, dollars, cents, euro, euros, pound, pounds, yen, yuan, rupees, pesos, francs, USD, EUR, GBP]
  other_units: ["%", percent, calories, watts, volts, amps, joules, hertz, psi, radians, decibels]
