package bulti.integration.rowfiles;

import java.util.ArrayList;
import java.util.List;

/** A small file of CSV, JSON or text, and how it is read. An option is written as name=value. */
record AwkwardText(String format, String schema, String text, List<String> options) {
  private static final String HEADER = "header=true";
  private static final String INFER = "inferSchema=true";
  private static final String MULTI_LINE = "multiLine=true";

  static List<AwkwardText> all() {
    List<AwkwardText> all = new ArrayList<>(csvTypes());
    all.addAll(csvLayouts());
    all.addAll(jsonSchemas());
    all.addAll(jsonValues());
    all.add(of("text", null, "a\n\nb\r\nc"));
    all.add(of("text", null, "a\nb\n", "wholetext=true"));
    all.add(of("text", "x string", "a|b", "lineSep=|"));
    all.add(of("text", "x int", "1"));
    return all;
  }

  private static List<AwkwardText> csvTypes() {
    String[] german = {"dateFormat=dd.MM.yyyy", "timestampFormat=dd.MM.yyyy HH:mm", INFER};
    return List.of(
        csv(
            "1,2147483648,99999999999999999999,1.5,1e3,+5,007,1d,0x1p3, 1,NaN,Inf,-Inf,Infinity,"
                + "1_000,\"1,000\",1.,.5,TRUE,1.0E2, true,inf,nan\n",
            INFER),
        csv(
            """
            1,1,99999999999999999999,true,2024-01-01,2024-01-01,1,2024-01-01,1.5,3000000000,
            1.5,3000000000,1.5,1,2024-01-01 10:00:00,x,2024-01-01,2024,1e400,99999999999999999999,
            """,
            INFER),
        csv(
            "2024-1-5,2024-01,2024-01-05T10,2024-01-05T10:00:00Z,2024-01-05 10:00:00.123456789+02:00,"
                + "2024/01/05,2024-02-30,2024-01-05 ,2024-01-05T,2024-01-05 junk\n",
            INFER),
        csv("05.01.2024,05.01.2024 10:00,2024-01-05,05.01.2024\n,,,05.01.2024 10:00\n", german),
        csv("2024-01-05\n", INFER, "preferDate=false", "timeZone=Asia/Seoul"),
        of(
            "csv",
            "a decimal(8,2),b date",
            "1.234,5;5 Mai 2024\n",
            "sep=;",
            "locale=de-DE",
            "dateFormat=d MMMM yyyy"),
        of(
            "csv",
            "a int,b double,c decimal(5,2),d boolean,e date,f timestamp,g float,h byte,i timestamp_ntz",
            """
             1, 1.5,"1,000.555", true,2024-1-5 x,2024-01-05,1.5f,200,2024-01-05 10:00:00
            +1,NaN,1.555,TRUE,2024,10,Inf,-1,2024-01-05 10:00:00Z
            1.0,1e400,1e2,t,20240105,2024-01-05T10:00:00+0100,-Inf,1,2024-01-05
            1,inf, 1.5 ,1,05/01/2024,1700000000,+Inf,1,x
            """),
        of("csv", "a array<int>", "1\n"));
  }

  private static List<AwkwardText> csvLayouts() {
    String corrupt = "a int,b string,_corrupt_record string";
    String ragged = "1,a\n2\nx,c\n4,d,e\n";
    String quotes =
        "a,\"\",,\" \", ,\"a\"b,a\"b\"c,\"a\\\"b\", \"x,y\",\"p\" ,a\\\\b,\"a\\\\b\",\"a\\b\"";
    return List.of(
        csv(quotes + ",\"open\n"),
        csv("a,\"\",,\" \",a\"b,\"a\\\"b\",\"p\" ,\"a\\\\b\",\"a\\b\",\"\\\\\"\n"),
        csv("\"a\"\"b\",c\n", "escape=\\"),
        csv("\"a\"\"b\",\"\"\"\",\"c\\\"\n", "escape=\""),
        csv("'a,b',\"c\n", "quote='"),
        csv("\"a,b\",c\n", "quote="),
        csv("a,\"\",,NA,\"NA\"\n", "nullValue=NA"),
        csv("a,\"\",,b\n", "emptyValue=E"),
        csv("\n\na,b\n   \n1,2\na,b\n\t\n,\n#x,y\n", HEADER, INFER),
        csv("# made by hand\r\na,b\r\n#1,2\r\n3,#4", HEADER, "comment=#"),
        csv("\ufeffa,A,,a,b.c, d\n1,2,3,4,5,6\n", HEADER),
        csv(""),
        csv("a,b\n", HEADER, INFER),
        csv("a,b\r\n   \r\n\"x\r\ny\",\"\r\n\r\n\"\r\n\r\n3", HEADER, MULTI_LINE),
        csv(
            " a , b \n 1 , \" 2 \" \n",
            HEADER,
            INFER,
            "ignoreLeadingWhiteSpace=true",
            "ignoreTrailingWhiteSpace=true"),
        csv("a||b\n1||2|3\n", "sep=||"),
        csv("a\tb\n\t\n\tc\n", "sep=\\t"),
        csv("a,b;c,d;", "lineSep=;"),
        of("csv", corrupt, ragged),
        of("csv", corrupt, "1,a\n2\n\"x\ny\",c\n", MULTI_LINE),
        of("csv", "a int,b string", ragged, "mode=DROPMALFORMED"),
        of("csv", "a int,b string", ragged, "mode=FAILFAST"),
        of("csv", "a int,b int", "b,a\n1,2\n", HEADER, "enforceSchema=false"));
  }

  private static List<AwkwardText> jsonSchemas() {
    return List.of(
        json(
            """
            {"a":1,"b":1e2,"c":99999999999999999999,"d":NaN,"e":"","f":{},"g":[{}],"h":[[]],"i":1}
            {"j":"","k":[1,"a",{"x":1}],"l":10000000000000000000000000000000000000000,"B2":1.50}
            {"c":1,"e":1,"i":[1],"B2":"s","m":{"x":1,"n":null},"o":[{"p":1},{"q":true},null]}
            {"m":{"x":2.5,"y":[]},"never":1,"more":
            """),
        json(
            "[{\"a\":1},{\"a\":2}]\n[]\n[1,2]\n3\nnull\n{\"a\":6}x\n{\"a\":7,}\n[{\"a\":8},null]\n{}\n  \n{\"a\":9},\n"),
        json("{\"a\":1,\"A\":2}\n"),
        json(""),
        json("{\n  \"a\": 1\n}\n"),
        json("\ufeff[\r\n  {\"a\": 1},\r\n  {\"b\": 2}\r\n]\r\n", MULTI_LINE),
        json("{\"a\":1}\n[1]\n{\"b\":\n", "mode=DROPMALFORMED"),
        json("{\"a\":1}\n3\n", "mode=FAILFAST"),
        json("{\"a\":1}\nx\n", "columnNameOfCorruptRecord=bad"),
        json("{\"a\":1.50,\"c\":0.001}\n{\"a\":100}\n", "prefersDecimal=true"),
        json("{\"a\":1.50,\"b\":[true],\"c\":null}\n", "primitivesAsString=true"),
        json(
            "{\"a\":null,\"b\":[],\"c\":1,\"d\":{\"e\":null},\"f\":\"\"}\n",
            "dropFieldIfAllNull=true"),
        json(
            "{\"a\":\"2024-01-05T10:00:00\",\"b\":\"2024-01-05\",\"c\":\"x\"}\n",
            "inferTimestamp=true"),
        json(
            "{a:007,/*c*/\"b\":\"\\q\",'c':'d'}\n",
            "allowUnquotedFieldNames=true",
            "allowNumericLeadingZeros=true",
            "allowComments=true",
            "allowBackslashEscapingAnyCharacter=true"));
  }

  private static List<AwkwardText> jsonValues() {
    return List.of(
        of("json", "a int", "{\"A\":2}\n{\"a\":1,\"a\":3}\n"),
        of(
            "json",
            "s string,t string",
            "{\"s\": { \"x\" : 1.50, \"y\":[1, 2] },\"t\":1.50}\n{\"s\":[ ],\"t\":true}\n"),
        of("json", "a int,_corrupt_record string", "[{\"a\":1},\n{\"a\":\"x\"}]\n", MULTI_LINE),
        of(
            "json",
            "a int,b double,c decimal(5,2),d boolean,e date,f timestamp,g binary,_corrupt_record string",
            """
            {"a":"1","b":1}
            {"a":1.5,"b":"NaN","c":"1,0.555"}
            {"a":3000000000,"b":"+INF"}
            {"b":"1.5","c":12345.6,"d":"true"}
            {"e":"2024-1-5","f":1700000000}
            {"e":19000,"f":"2024-01-05 10:00"}
            {"f":1.5,"g":"AQI="}
            {"a":"","e":"","g":"!"}
            {"a":1,"b":
            {"_corrupt_record":"mine"}
            {"a":{"q":1},"b":4}
            """),
        of(
            "json",
            "s struct<x:int,y:int>,l array<int>,m map<string,int>,o array<struct<x:int,y:int>>,z int",
            """
            {"s":{"x":"a","y":1},"z":1}
            {"l":[1,"a",3],"z":2}
            {"m":{"a":"x","b":1},"z":3}
            {"o":[{"x":"a","y":1},{"x":2}],"z":4}
            {"l":1,"o":{"x":1},"s":[{"x":1}],"z":5}
            {"m":{"a":1,"b":null},"l":[null]}
            """));
  }

  private static AwkwardText csv(String text, String... options) {
    return of("csv", null, text, options);
  }

  private static AwkwardText json(String text, String... options) {
    return of("json", null, text, options);
  }

  private static AwkwardText of(String format, String schema, String text, String... options) {
    return new AwkwardText(format, schema, text, List.of(options));
  }
}
