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

  # How `unit` is asked for: "in degrees C".
  unit_cues: [in, into, to]
  unit_degrees: [degrees, °]
  unit_letters: [C, F]

  # Units that a range may have, as may those above, and how they convert: "names = size unit". The unit on the right is
  # new, or is defined higher up. A name may have two meanings. Currencies do not convert into one another.
  unit_sizes:
    - metre | metres | meter | meters = 1 m
    - mm | millimetre | millimetres | millimeter | millimeters = 0.001 m
    - cm | centimetre | centimetres | centimeter | centimeters = 0.01 m
    - km | kms | kilometre | kilometres | kilometer | kilometers = 1000 m
    - nm | nanometres | nanometers = 0.000000001 m
    - inch | inches = 0.0254 m
    - ft | foot | feet = 12 inches
    - yd | yds | yard | yards = 3 ft
    - mi | mile | miles = 1760 yards
    - nautical miles = 1852 m
    - gram | grams = 1 g
    - mg | milligram | milligrams = 0.001 g
    - mcg | µg | micrograms = 0.001 mg
    - kg | kgs | kilo | kilos | kilogram | kilograms = 1000 g
    - tonne | tonnes = 1000 kg
    - lb | lbs | pound | pounds = 453.59237 g
    - oz | ounce | ounces = 1/16 lb
    - sec | secs | second | seconds = 1 s
    - ms | millisecond | milliseconds = 0.001 s
    - min | mins | minute | minutes = 60 s
    - h | hr | hrs | hour | hours = 60 min
    - day | days = 24 hours
    - wk | wks | week | weeks = 7 days
    - yr | yrs | year | years = 365.25 days
    - mo | month | months = 1/12 year
    - decade | decades = 10 years
    - kph | kmh | km/h | kilometres per hour | kilometers per hour = 5/18 m/s
    - mph | miles per hour = 1.609344 kph
    - knots = 1.852 kph
    - C | Celsius | Centigrade | degrees C | degrees Celsius = 1 °C
    - °F | F | Fahrenheit | degrees F | degrees Fahrenheit = 5/9 °C from 32
    - K | Kelvin = 1 °C from 273.15
    - litre | litres | liter | liters = 1 l
    - ml | cc | millilitres | milliliters = 0.001 l
    - cl = 0.01 l
    - m3 | m³ | cubic metres | cubic meters = 1000 l
    - m² | sqm | sq m | square metre | square metres | square meter | square meters = 1 m2
    - sq ft | sq. ft | sqft | square foot | square feet = 0.09290304 m2
    - acre | acres = 43560 sq ft
    - ha | hectare | hectares = 10000 m2
    - km2 | km² | sq km | square kilometres | square kilometers = 100 ha
    - sq mi | square miles = 640 acres
    - byte = 1 bytes
    - KB | kilobytes = 1000 bytes
    - MB | megabyte | megabytes = 1000 KB
    - GB | gigs | gigabyte | gigabytes = 1000 MB
    - TB | terabyte | terabytes = 1000 GB
    - KiB = 1024 bytes
    - MiB = 1024 KiB
    - GiB = 1024 MiB
    - Mbps = 1000 kbps
    - Gbps = 1000 Mbps
    - watt | watts = 1 W
    - kW | kilowatts = 1000 W
    - MW | megawatts = 1000 kW
    - GW | gigawatts = 1000 MW
    - hp | bhp | horsepower = 745.69987 W
    - kWh = 1000 Wh
    - MWh = 1000 kWh
    - Ah = 1000 mAh
    - hertz = 1 Hz
    - kHz = 1000 Hz
    - MHz = 1000 kHz
    - GHz = 1000 MHz
    - V = 1 volts
    - dB = 1 decibels
    - kcal | cal | cals | calorie = 1 calories
    - percent | per cent | pct = 1 %
    - $ | US$ | dollar | dollars | bucks = 1 USD
    - cent | cents = 0.01 USD
    - € | euro | euros = 1 EUR
    - £ | pound | pounds | quid = 1 GBP
    - pence = 0.01 GBP
    - ¥ | yen = 1 JPY
    - ¥ | yuan | RMB = 1 CNY
    - ₹ | Rs | rupee | rupees = 1 INR
    - C$ | CA$ = 1 CAD
    - A$ | AU$ = 1 AUD
