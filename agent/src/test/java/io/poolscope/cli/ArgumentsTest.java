package io.poolscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /here | port=0 dump=d-%p.json  | port=0,dump=/here/d-%p.json
          /here | journal=/j,dump=off    | journal=/j,dump=off
          /here | journal="a,b",port=0   | journal="/here/a,b",port=0
          /a,b  | DUMP=d                 | DUMP="/a,b/d"
          """)
  void pathsReachTheOtherJvmAbsolute(File directory, String typed, String sent) {
    assertThat(AttachOptions.prepare(List.of(typed.split(" ")), directory)).isEqualTo(sent);
  }

  @Test
  void aMistypedOptionIsRefusedBeforeAttaching() {
    assertThatThrownBy(() -> AttachOptions.prepare(List.of("prot=0"), new File("/")))
        .hasMessageContainingAll("'prot'", "'port'", "Nothing was attached");
  }

  @ParameterizedTest
  @CsvSource({
    "java -Dpassword=secret -cp lib/a.jar com.acme.Shop secret, com.acme.Shop",
    "/jdk/bin/java --add-opens a/b=c -jar shop.jar secret, shop.jar",
    "java -p mods -m shop/com.acme.Shop secret, shop/com.acme.Shop",
    "java @arguments secret, java",
    "keytool -storepass secret, keytool"
  })
  void theListNamesAProgramAndNoneOfItsArguments(String command, String program) {
    assertThat(new JavaArguments(List.of(command.split(" "))).program()).isEqualTo(program);
  }
}
