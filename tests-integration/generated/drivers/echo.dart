// Reads and writes the models of the Dart client. See `Driver` in ../languages.py, which adds the
// models as parts, and `readers`. The client's transport, and the packages that it needs from
// pub.dev, are left out. What is declared below stands in for the little that models use.
// @dart=2.18
library openapi.api;

import 'dart:convert';
import 'dart:io';

// PARTS

class _Equality {
  bool equals(Object? a, Object? b) => jsonEncode(a) == jsonEncode(b);
}

abstract class Response {
  Map<String, String> get headers;
  List<int> get bodyBytes;
  String get body;
}

final _deepEquality = _Equality();
const _delimiters = <String, String>{};
bool _isEpochMarker(String? pattern) => false;

void main() {
  stdin.transform(utf8.decoder).transform(const LineSplitter()).forEach((line) {
    final space = line.indexOf(' ');
    final read = readers[line.substring(0, space)]!;
    print(jsonEncode(read(jsonDecode(line.substring(space + 1)))));
  });
}
